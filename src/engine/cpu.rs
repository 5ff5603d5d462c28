//! Choosing instructions at run time, so that one build suits every processor.

/// Runs `work` compiled with the newer bit and vector instructions where the processor has them.
/// Only what is inlined into `work` gains.
#[inline(always)]
pub(crate) fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "bmi2")))]
    if x86::is_modern() {
        // SAFETY: `is_modern` has found every feature that `modern` enables.
        #[allow(unsafe_code)]
        return unsafe { x86::modern(work) };
    }
    work()
}

/// Asks for a value to be brought into the cache, where the processor can.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    #[allow(unsafe_code)]
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_value).cast());
    }
}

/// Asks for memory that is not yet in use to be kept in large pages, which are quicker to find.
pub(crate) fn prefer_large_pages<T>(_memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        use rustix::mm::{Advice, madvise};
        const PAGE: usize = 2 << 20;
        let skipped = _memory.as_ptr().align_offset(PAGE).min(_memory.len());
        let pages = &mut _memory[skipped..];
        let (bytes, start) = (size_of_val(pages) / PAGE * PAGE, pages.as_mut_ptr().cast());
        // SAFETY: the range is within the slice, and this advice changes none of its contents.
        #[allow(unsafe_code)]
        unsafe { madvise(start, bytes, Advice::LinuxHugepage) }.ok();
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::is_modern;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{env, is_x86_feature_detected as has, sync::LazyLock};

    /// `ARBITER_PORTABLE` lets the tests take the path of an old processor.
    #[inline(always)]
    pub fn is_modern() -> bool {
        static FOUND: LazyLock<bool> = LazyLock::new(|| {
            let has_all = has!("popcnt") && has!("bmi1") && has!("bmi2") && has!("avx2");
            has_all && env::var_os("ARBITER_PORTABLE").is_none()
        });
        *FOUND
    }

    #[cfg(not(target_feature = "bmi2"))]
    #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
    pub fn modern<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
