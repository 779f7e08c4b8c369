"""The solver in a process of its own: loading and compiling it would stall the keys."""

from __future__ import annotations

import asyncio
import json
import sys
from contextlib import suppress

from game2048.board import Board, Direction
from game2048.session import Advice


class AdviserError(RuntimeError):
    pass


class Adviser:
    def __init__(self) -> None:
        self.is_warm = False
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def advice(self, board: Board) -> Advice:
        # Shielded, so that a cancelled question still reads its own answer off the pipe.
        answer = await asyncio.shield(self._ask(board))
        if not answer:
            raise AdviserError("The solver stopped. `game2048 hint` will say why.")
        self.is_warm = True
        fields = json.loads(answer)
        return Advice(**fields | {"best": Direction(fields["best"])})

    async def _ask(self, board: Board) -> str:
        async with self._turn:
            try:
                self._process = process = self._process or await asyncio.create_subprocess_exec(
                    *(sys.executable, "-P", "-m", "game2048.terminal._advice"),
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=asyncio.subprocess.DEVNULL,
                )
                assert process.stdin and process.stdout
                process.stdin.write(f"{board.size} {board.code}\n".encode())
                answer = (await process.stdout.readline()).decode().strip()
            except OSError:
                answer = ""
            if not answer:
                await self.close()
            return answer

    async def close(self) -> None:
        process, self._process, self.is_warm = self._process, None, False
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
