//! The writer, the clock and the timers.
