//! Where a compile's time went.

use std::fmt;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, Default)]
pub(crate) struct Timings {
    pub phases: Vec<(&'static str, Duration)>,
}

impl Timings {
    pub fn time<T>(&mut self, phase: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.phases.push((phase, start.elapsed()));
        result
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: Duration = self.phases.iter().map(|&(_, time)| time).sum();
        self.phases.iter().chain(&[("total", total)]).try_for_each(|(phase, time)| {
            let share = 100.0 * time.div_duration_f64(total.max(Duration::from_nanos(1)));
            writeln!(formatter, "{phase:<12}{:>10.3} ms{share:>6.1}%", time.as_secs_f64() * 1e3)
        })
    }
}
