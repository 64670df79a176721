//! Runs slow requests on other threads, a few at a time.
//!
//! Standard input and output need threads from the same pool. So the rest wait here, where a cancelled request is
//! simply dropped. A job that has started is told of its cancellation, and ends when it sees that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{Semaphore, oneshot};

const JOBS_AT_ONCE: usize = 2;

/// Set once nobody waits for a job any more.
#[derive(Clone, Default)]
pub(super) struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub(super) fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

struct CancelOnDrop(Cancellation);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.set();
    }
}

pub(super) struct Lane(Arc<Semaphore>);

impl Default for Lane {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(JOBS_AT_ONCE)))
    }
}

impl Lane {
    /// Nothing if the job panics.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Cancellation) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = oneshot::channel();
        self.run_boxed(Box::new(move |cancellation| _ = sender.send(job(cancellation)))).await;
        result.await.ok()
    }

    /// Not generic, so that the binary holds tokio's code for a task once, and not once for each kind of request.
    async fn run_boxed(&self, job: Box<dyn FnOnce(Cancellation) + Send>) {
        let Ok(turn) = Arc::clone(&self.0).acquire_owned().await else { return };
        let cancellation = Cancellation::default();
        let _waiting = CancelOnDrop(cancellation.clone());
        let running = tokio::task::spawn_blocking(move || {
            let _held_to_the_end = turn;
            job(cancellation);
        });
        _ = running.await;
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_job_that_has_started_sees_its_cancellation() {
        let (ended, seen) = std::sync::mpsc::channel();
        let job = move |cancellation: Cancellation| {
            while !cancellation.is_set() {
                std::thread::yield_now();
            }
            ended.send(())
        };
        assert!(Lane::default().run(job).now_or_never().is_none());
        assert_eq!(seen.recv(), Ok(()));
    }

    #[tokio::test]
    async fn a_cancelled_job_keeps_its_turn_and_a_waiting_one_never_starts() {
        let (lane, gate) = (Lane::default(), Arc::new(Barrier::new(JOBS_AT_ONCE + 1)));
        for _ in 0..JOBS_AT_ONCE {
            let gate = Arc::clone(&gate);
            assert!(lane.run(move |_| gate.wait()).now_or_never().is_none());
        }
        let (started, seen) = std::sync::mpsc::channel();
        assert!(lane.run(move |_| started.send(())).now_or_never().is_none());
        gate.wait();
        assert!(seen.recv().is_err());
        assert_eq!(lane.run(|_| 7).await, Some(7));
        assert_eq!(lane.run(|_| -> u8 { panic!("a bug in a feature") }).await, None);
    }
}
