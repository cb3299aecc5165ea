"""How kernels that allocate nothing are compiled."""

from functools import partial
from typing import Any

import numba

# Reference counts would only slow their inner loops, and the wrappers that nothing calls would only
# slow compilation. numba's stubs omit these options.
_njit: Any = numba.njit
_lean = partial(_njit, no_cfunc_wrapper=True, _nrt=False)

kernel = _lean(cache=True, nogil=True)
# For sums of finite numbers only: their terms may be added in any fixed order.
summing_kernel = _lean(cache=True, nogil=True, fastmath={"reassoc", "contract"})
inlined = _lean(forceinline=True, no_cpython_wrapper=True)
