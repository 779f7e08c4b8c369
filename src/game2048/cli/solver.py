"""The commands that make what the solver knows: train and tabulate."""

from pathlib import Path

import click

from game2048.cli import shared
from game2048.cli.shared import FILE, note
from game2048.files import check_output, write_output
from game2048.rules.size import Size

_CHECK_GAMES = 200


@click.command()
@click.argument("output", type=FILE, default="network.safetensors.gz")
@click.option(
    "--moves",
    type=shared.Number(0.001, 1e6),
    default=500,
    show_default=True,
    metavar="MILLIONS",
    help="How much to play.",
)
@click.option(
    "--horizon",
    type=click.IntRange(2, 10**6),
    default=120,
    show_default=True,
    metavar="MOVES",
    help="About how far ahead a death counts.",
)
@click.option(
    "--max-size",
    type=shared.Number(0.1, 100),
    metavar="MB",
    help="Round the weights until the file is this small.",
)
@click.option("--endgame", is_flag=True, help="Practise only late positions.")
@shared.size_option
@shared.seed_option(0)
@shared.jobs_option
@shared.overwrite_option
def train(
    output: Path,
    moves: float,
    horizon: int,
    max_size: float | None,
    endgame: bool,
    size: Size | None,
    seed: int,
    jobs: int | None,
    overwrite: bool,
) -> None:
    """Train a network and write it to OUTPUT.

    Progress is kept in OUTPUT.checkpoint. After a stop, run the same command again to resume.
    """
    check_output(output, overwrite)
    shared.announce_compiling()
    from game2048.engine import Recipe, Solver, Trainer
    from game2048.lab import simulate

    recipe = Recipe(round(moves * 1e6), horizon, seed=seed, size=size or "4x4", endgame=endgame)
    trainer = Trainer(recipe)
    checkpoint = output.with_name(output.name + ".checkpoint")
    if checkpoint.exists():
        trainer.resume(checkpoint)
        note(f"Resuming after {trainer.moves:,} moves.")
    with shared.progress_bar() as show:
        while not trainer.is_done:
            trainer.run_round(jobs, lambda done: show("Training", done, trainer.recipe.moves))
            trainer.save(checkpoint)
            if endgame:
                continue  # It knows nothing of openings, so whole games would not measure it.
            solver = Solver(1, trainer.network())
            check = simulate(solver, _CHECK_GAMES, seed, jobs=jobs, size=trainer.recipe.size)
            mean, _, high = check.score_estimate()
            score = f"{mean:,.0f} ± {high - mean:,.0f} in {check.games} games at depth 1"
            note(f"{trainer.moves / 1e6:,.0f} million moves: {score}")
    command = f"game2048 train --moves {moves:g} --horizon {horizon} --seed {seed}"
    command += f" --max-size {max_size:g}" if max_size else ""
    command += (f" --size {size}" if size else "") + (" --endgame" if endgame else "")
    data = trainer.network(round(max_size * 1e6) if max_size else None, command).to_bytes()
    write_output(output, data, overwrite)
    shared.say(f"Wrote {output} ({len(data) / 1e6:.2f} MB). You can delete {checkpoint}.")


@click.command()
@click.argument("output", type=FILE, default="block.safetensors.gz")
@click.option(
    "--positions",
    type=click.IntRange(1, 10**7),
    default=3_600_000,
    show_default=True,
    help="How many to keep.",
)
@shared.overwrite_option
def tabulate(output: Path, positions: int, overwrite: bool) -> None:
    """Solve the block's endgames and write their table to OUTPUT.

    It takes about 10 minutes and 4 GB of memory.
    """
    check_output(output, overwrite)
    shared.announce_compiling()
    from game2048.engine.endgame import block, tabulating

    with shared.progress_bar() as show:
        table = tabulating.tabulate(
            positions, lambda done: show("Solving", done, tabulating.POSITIONS)
        )
    data = block.to_bytes(table, f"game2048 tabulate --positions {positions}")
    write_output(output, data, overwrite)
    shared.say(f"Wrote {output} ({len(data) / 1e6:.2f} MB).")
