#include "scan/kernel.h"

const Kernel *const KERNELS[] = {
#ifdef HAVE_AVX512_KERNEL
    &AVX512_KERNEL,
#endif
#ifdef HAVE_X86
    &AVX2_KERNEL,     &SSE2_KERNEL,
#endif
#ifdef HAVE_NEON_KERNEL
    &NEON_KERNEL,
#endif
    &PORTABLE_KERNEL, nullptr,
};

const Kernel *kernel = &PORTABLE_KERNEL;

bool kernel_choose(const char *name) {
    for (const Kernel *const *each = KERNELS; *each; each++)
        if ((!name || strcmp(name, (*each)->name) == 0) && (*each)->is_supported()) {
            kernel = *each;
            wide_is_on = text_starts_with(text_of(kernel->name), "avx");
            return true;
        }
    return false;
}
