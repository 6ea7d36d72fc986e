"""`time.perf_counter_ns` for kernels, through the C function behind it, which needs no GIL."""

import sys
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_NANOSECONDS = ir.IntType(64)


def _emit(_context: Any, builder: Any, _signature: Any, _args: Any) -> Any:
    def call(name: str, result: Any, *arguments: Any) -> Any:
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(builder.module, signature, name)
        return builder.call(function, arguments)

    if sys.version_info < (3, 13):
        return call("_PyTime_GetPerfCounter", _NANOSECONDS)
    reading = cgutils.alloca_once(builder, _NANOSECONDS)
    call("PyTime_PerfCounterRaw", ir.IntType(32), reading)
    return builder.load(reading)


nanoseconds: Callable[[], int] = intrinsic(lambda _: (types.int64(), _emit))
