"""Compile the engine's entry points to WebAssembly. `scripts/compile-solver` runs this.

Numba turns each into LLVM's intermediate code, llvmlite optimises that for WebAssembly, and the
linker that ships with Zig makes the module. The browser calls each function by Numba's own
convention, which `core/solver/machine.js` follows. That convention is private to Numba, so
`scripts/compile-solver` pins its version.
"""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).parents[1] / "src"
MODULE = SOURCE / "game2048/web/static/core/solver/engine.wasm"
_ENTRY_MODULES = ("game2048.engine.search.answering", "game2048.engine.search.look_ahead")
_TRIPLE = "wasm32-unknown-unknown"
# What Safari 16.4 has. Nothing that fuses or reorders arithmetic, so the bits stay Python's.
_FEATURES = "+bulk-memory,+sign-ext,+nontrapping-fptoint,-reference-types,-call-indirect-overlong"


def stamp() -> bytes:
    """Return a custom section with a hash of the engine's sources, by which staleness shows."""
    names, digest = list(_ENTRY_MODULES), hashlib.sha256()
    for name in names:
        text = (SOURCE / f"{name.replace('.', '/')}.py").read_text("utf-8")
        digest.update(text.encode())
        for found in re.findall(r"^from (game2048\.engine\.\w+\.\w+) import", text, re.M):
            names += [] if found in names else [found]
    content = b"\x07sources" + digest.digest()
    return bytes([0, len(content)]) + content


def _entry_points() -> list[Any]:
    """Call each exported function once, so that Numba compiles it for the types that it takes."""
    from game2048 import Board
    from game2048.engine import Solver
    from game2048.engine.search.answering import analyse, needs
    from game2048.engine.search.look_ahead import look_ahead

    for cells in (16, 25):
        Solver().search(Board([1] + [0] * (cells - 1)))
    return [analyse, needs, look_ahead]


def _object_code(function: Any) -> bytes:
    import llvmlite.binding as llvm

    (compiled,) = function.overloads.values()
    text = compiled.library.get_llvm_str()
    text = text.replace(f"@{compiled.fndesc.mangled_name}(", f"@{function.__name__}(")
    # Numba's pickled exceptions name files on this machine, and the browser never reads them.
    text = re.sub(r'^(@"?\.const\.pickledata.*?\]) c".*"', r"\1 zeroinitializer", text, flags=re.M)
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(features=_FEATURES, opt=3)
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    # All else becomes private, so that the optimiser drops the wrappers that Python calls through.
    for part in (*module.functions, *module.global_variables):
        if not part.is_declaration and part.name != function.__name__:
            part.linkage = "internal"
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(3))
    builder.getModulePassManager().run(module, builder)
    return machine.emit_object(module)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Nothing may be tuned for this processor, or come from a cache, which keeps no LLVM code.
        os.environ |= {"NUMBA_OPT": "0", "NUMBA_LOOP_VECTORIZE": "0", "NUMBA_CACHE_DIR": os.devnull}
        import llvmlite.binding as llvm

        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        line = [sys.executable, "-m", "ziglang", "wasm-ld", "--no-entry", "--strip-all"]
        for function in _entry_points():
            path = Path(folder, f"{function.__name__}.o")
            path.write_bytes(_object_code(function))
            line += [str(path), f"--export={function.__name__}"]
        subprocess.run([*line, "-o", f"{folder}/module"], check=True)
        MODULE.write_bytes(Path(folder, "module").read_bytes() + stamp())
    print(f"Wrote {MODULE.name}: {MODULE.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
