"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any

import numba

# numba's stubs omit the options below.
_njit: Any = numba.njit


def compiled(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """`numba.njit` without the GIL, cached where there is a folder that may be written."""

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return _njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:
            # As for a container's user, who may write neither the package nor a home folder.
            return _njit(nogil=True, **options)(function)

    return decorate


# For kernels that allocate nothing. Reference counts would only slow their inner loops, and the
# wrappers that nothing calls would only slow compilation.
_LEAN = {"no_cfunc_wrapper": True, "_nrt": False}

kernel = compiled(**_LEAN)
# For sums of finite numbers only: their terms may be added in any fixed order.
summing_kernel = compiled(fastmath={"reassoc", "contract"}, **_LEAN)
inlined = _njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)
