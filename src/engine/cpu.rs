//! Choosing instructions at run time, so that one build suits every processor.

/// Runs `work` compiled with bit-counting instructions where the processor has them. Only what is
/// inlined into `work` gains.
#[inline(always)]
pub(crate) fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(target_feature = "bmi2")))]
    if std::is_x86_feature_detected!("bmi2")
        & std::is_x86_feature_detected!("bmi1")
        & std::is_x86_feature_detected!("popcnt")
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: both features were found just above.
        #[allow(unsafe_code)]
        return unsafe { modern(work) };
    }
    work()
}
