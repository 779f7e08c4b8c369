"""The solver in a process of its own: loading and compiling it would stall the keys."""

from __future__ import annotations

import asyncio
import json
import sys
from contextlib import suppress

from game2048.rules.board import Board, Direction
from game2048.session import Advice


class AdviserError(RuntimeError):
    pass


class Adviser:
    def __init__(self) -> None:
        self.is_warm = False
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._is_closed = False

    async def advice(self, board: Board) -> Advice:
        # Shielded, so that a cancelled question still reads its own answer off the pipe.
        answer = await asyncio.shield(self._ask(board))
        if not answer:
            raise AdviserError("The solver stopped. `game2048 hint` will say why.")
        self.is_warm = True
        fields = json.loads(answer)
        return Advice(**fields | {"best": Direction(fields["best"])})

    async def close(self) -> None:
        self._is_closed = True
        await self._stop()
        # A process may be on its way up, and asyncio hangs if its loop ends just then.
        async with self._turn:
            await self._stop()

    async def _ask(self, board: Board) -> str:
        async with self._turn:
            answer = b""
            with suppress(OSError):
                if not (self._process or self._is_closed):
                    self._process = await asyncio.create_subprocess_exec(
                        *(sys.executable, "-P", "-m", "game2048.terminal.protocol"),
                        stdin=asyncio.subprocess.PIPE,
                        stdout=asyncio.subprocess.PIPE,
                        stderr=asyncio.subprocess.DEVNULL,
                    )
                if self._process and not self._is_closed:
                    assert self._process.stdin and self._process.stdout
                    self._process.stdin.write(f"{board.size} {board.code}\n".encode())
                    answer = await self._process.stdout.readline()
            if not answer:
                await self._stop()
            return answer.decode()

    async def _stop(self) -> None:
        process, self._process, self.is_warm = self._process, None, False
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
