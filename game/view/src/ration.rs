//! A bound on the work of lighting a map, however crowded it is.

/// So many steps for a run of jobs. A step is about one test of a box.
///
/// Half is there from the start, which is more than an ordinary map uses in all. The rest comes in job
/// by job, so a map that has used up the first half is lit more roughly, but to its end.
pub(crate) struct Ration {
    left: usize,
    for_each_job: usize,
}

impl Ration {
    pub(crate) fn new(steps: usize, jobs: usize) -> Self {
        Self { left: steps / 2, for_each_job: steps / 2 / jobs.max(1) }
    }

    pub(crate) fn begin(&mut self, jobs: usize) {
        self.left += self.for_each_job * jobs;
    }

    /// The most steps that one task may take. It leaves as many for the rest of its job.
    pub(crate) fn most(&self) -> usize {
        self.left / 2
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.left = self.left.saturating_sub(steps);
    }

    /// How many of the wanted things it pays for, at so many steps each.
    pub(crate) fn afford(&mut self, wanted: usize, steps_each: usize) -> usize {
        let count = wanted.min(self.most() / steps_each);
        self.spend(count * steps_each);
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn greedy_jobs_get_no_more_than_the_whole_and_the_last_still_gets_some() {
        let mut ration = Ration::new(1_000_000, 100);
        let take = |_| {
            ration.begin(1);
            (0..50).map(|_| 10 * ration.afford(usize::MAX, 10)).sum::<usize>()
        };
        let taken: Vec<usize> = (0..100).map(take).collect();
        assert!(taken.iter().sum::<usize>() <= 1_000_000 && taken[99] > 4000, "{taken:?}");
    }
}
