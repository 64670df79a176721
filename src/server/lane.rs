//! Runs slow requests on other threads, a few at a time.
//!
//! A job that has started cannot be cancelled, and standard input and output need threads from the same pool. So
//! the rest wait here, where a cancelled request is simply dropped.

use std::sync::Arc;

use tokio::sync::Semaphore;

const JOBS_AT_ONCE: usize = 2;

pub(super) struct Lane(Arc<Semaphore>);

impl Default for Lane {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(JOBS_AT_ONCE)))
    }
}

impl Lane {
    /// Nothing if the job panics.
    pub(super) async fn run<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let turn = Arc::clone(&self.0).acquire_owned().await.ok()?;
        let outcome = tokio::task::spawn_blocking(move || {
            let _held_to_the_end = turn;
            job()
        });
        outcome.await.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_cancelled_job_keeps_its_turn_and_a_waiting_one_never_starts() {
        let (lane, gate) = (Lane::default(), Arc::new(Barrier::new(JOBS_AT_ONCE + 1)));
        for _ in 0..JOBS_AT_ONCE {
            let gate = Arc::clone(&gate);
            assert!(lane.run(move || gate.wait()).now_or_never().is_none());
        }
        let (started, seen) = std::sync::mpsc::channel();
        assert!(lane.run(move || started.send(())).now_or_never().is_none());
        gate.wait();
        assert!(seen.recv().is_err());
        assert_eq!(lane.run(|| 7).await, Some(7));
        assert_eq!(lane.run(|| -> u8 { panic!("a bug in a feature") }).await, None);
    }
}
