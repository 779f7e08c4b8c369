"""The recipe as the strategy page words it, written apart from the compiled player."""

SNAKE = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7)


def alive(after, way):
    if after.tiles.count(0) > 1:
        return 10
    cell = after.tiles.index(0)
    return sum(odds for tile, odds in ((2, 9), (4, 1)) if after.place(cell, tile).legal_moves)


def home(after, way):
    return way != "up" and after.tiles[12] == after.largest_tile


def gap(after, way):
    rows = list(after.rows)
    while not any(rows[0]):
        del rows[0]
    return sum(row.count(0) for row in rows) != 1


def now(after, way):
    return [after.tiles[cell] for cell in SNAKE]


def snake(after, way):
    seconds = [after.slide(second)[0] for second in ("left", "down", "right")]
    return max(now(board, way) for board in (after, *seconds))


def sieve(board, rules=(alive, home, gap, snake, now)):
    """The directions left at first and after each rule, worked out apart from the player."""
    left = [set(board.legal_moves)]
    for rule in rules:
        worth = {way: rule(board.slide(way)[0], way) for way in left[-1]}
        left.append({way for way in worth if worth[way] == max(worth.values())})
    return left


def turns(player, seeds):
    for seed in seeds:
        game = player.play(seed)
        boards = [game.start, *(turn.board for turn in game.turns)]
        yield from zip(boards, (turn.direction for turn in game.turns), strict=False)


def packed(board):
    bits = sum(rank << 4 * cell for cell, rank in enumerate(board.ranks))
    return bits - (bits >> 63 << 64)
