"""Compile a kernel's entry point with numba, and keep the result on disk.

The kernels never import numba. All that it needs to know about them is worked out here.
This is the one module that uses numba's private API: the ``_nrt`` option, and the listener for
compiles. pyproject.toml bounds the version, and tests/lab/test_compiling.py checks both.
"""

import dataclasses
import dis
import hashlib
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import event, types
from numba.extending import intrinsic, overload_method, register_jitable

from cardkit.bots.kernel import EntryPoint

# A kernel allocates nothing and never divides by zero. Without reference counts and checks for
# that, and with every call inlined, it runs several times faster.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_INLINED: dict[str, Any] = {"jit_options": {"forceinline": True}}

_DIGITS = 16

IS_ENABLED = not vars(numba.config)["DISABLE_JIT"]


def compile_entry(
    entry: EntryPoint, example: Sequence[object], on_compile: Callable[[], object]
) -> EntryPoint:
    """``entry`` compiled for arguments like ``example``. It does not change the records given.

    ``on_compile`` is called first if the cache cannot supply it.
    """
    assert isinstance(entry, FunctionType)
    functions, fingerprint = _reach(entry)
    for function in functions[1:]:
        _register(function)
    signature = tuple(map(numba.typeof, map(_converted, example)))
    # numba's cache notices edits to the entry point's own file only. A name made from all the
    # code gives each version its own files.
    twin = FunctionType(entry.__code__, entry.__globals__, closure=entry.__closure__)
    # Closures share their name, and are told apart by the modules of what they enclose.
    homes = [getattr(each, "__module__", "") for each in _enclosed(entry)]
    name = f"{entry.__name__}_{_digest(homes)}" if homes else entry.__name__
    twin.__qualname__ = f"{name}_{_digest(fingerprint, signature, _OPTIONS)}"
    with event.install_listener("numba:compile", _FirstCompile(on_compile)):
        try:
            compiled = _through_cache(twin, signature)
        except (RuntimeError, OSError):  # No folder is writable, or the disk is full.
            compiled = numba.njit([signature], nogil=True, **_OPTIONS)(twin)
    return lambda *arguments: compiled(*map(_converted, arguments))


def _through_cache(function: FunctionType, signature: tuple[Any, ...]) -> Any:
    compiled: Any = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    try:
        compiled.compile(signature)
    except Exception:  # A damaged pickle can raise anything.
        compiled.recompile()  # This empties the cache.
        compiled.compile(signature)
    compiled.disable_compile()
    _clear_other_versions(function, Path(compiled.stats.cache_path))
    return compiled


def _clear_other_versions(function: FunctionType, folder: Path) -> None:
    """numba names its files MODULE.FUNCTION-LINE.pyVERSION, and never deletes one."""
    module, name = Path(function.__code__.co_filename).stem, function.__qualname__
    any_version = name[:-_DIGITS] + "[0-9a-f]" * _DIGITS
    python = f"py{sys.version_info.major}{sys.version_info.minor}"
    for file in folder.glob(f"{module}.{any_version}-*.{python}*.nb[ic]"):
        if name not in file.name:
            with suppress(OSError):
                file.unlink()


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_DIGITS]


def _enclosed(function: FunctionType) -> list[object]:
    return [cell.cell_contents for cell in function.__closure__ or ()]


def _reach(entry: FunctionType) -> tuple[list[FunctionType], list[object]]:
    """The functions that an entry point uses, itself first, and all that decides what they do."""
    functions = [entry]
    fingerprint: list[object] = []
    for function in functions:
        code = function.__code__
        fingerprint += (code.co_code, code.co_consts, code.co_names)
        # Not ``co_names``: it has attributes too, and ``table.deck`` is not the global ``deck``.
        names = [it.argval for it in dis.get_instructions(code) if it.opname == "LOAD_GLOBAL"]
        for found in (*map(function.__globals__.get, names), *_enclosed(function)):
            if not isinstance(found, FunctionType):
                fingerprint.append(found)
            elif found not in functions:
                functions.append(found)
    return functions, fingerprint


@cache
def _register(function: FunctionType) -> None:
    register_jitable(forceinline=True, **_OPTIONS)(function)


def _converted(argument: Any) -> Any:
    """A dataclass becomes a NumPy record. The buffer for results is shared, not copied."""
    if isinstance(argument, int):
        return int(argument)
    if isinstance(argument, Sequence):
        return np.asarray(argument, dtype=np.int64)
    layout = _layout(argument.__class__)
    return np.array([tuple(getattr(argument, name) for name in layout.names or ())], layout)[0]


@cache
def _layout(kind: type) -> np.dtype[np.void]:
    def shape(field: dataclasses.Field[Any]) -> tuple[int, ...]:
        make = field.default_factory
        return () if make is dataclasses.MISSING else (len(make()),)

    fields = [(field.name, np.int64, shape(field)) for field in dataclasses.fields(kind)]
    return np.dtype(fields, align=True)


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], object]) -> None:
        self._tell = cache(tell)

    def on_start(self, _event: object) -> None:
        self._tell()

    def on_end(self, _event: object) -> None:
        pass


# numba lacks these two methods of int. Each is one instruction, for numbers that are not negative.


@intrinsic
def _ones(_typing: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, given: builder.ctpop(given[0])


@intrinsic
def _leading_zeros(_typing: Any, _mask: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        return builder.ctlz(given[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@overload_method(types.Integer, "bit_count", **_INLINED)
def _bit_count(mask):  # type: ignore[no-untyped-def]
    return lambda mask: _ones(mask)  # type: ignore[call-arg]


@overload_method(types.Integer, "bit_length", **_INLINED)
def _bit_length(mask):  # type: ignore[no-untyped-def]
    return lambda mask: 64 - _leading_zeros(mask)  # type: ignore[call-arg]
