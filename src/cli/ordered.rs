//! Runs jobs in parallel, and passes on their output in the order of the jobs, with a bounded buffer.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

/// How many bytes a job collects before it takes the lock.
const BATCH: usize = 64 << 10;

/// When this many bytes are held back, every job but the earliest waits.
const MOST_HELD: usize = 8 << 20;

/// Runs the jobs in parallel. Each sends items, with the bytes that they own. `take` gets all the items of the first
/// job, then those of the second, and so on.
pub(super) fn in_order<Job: Send, Item: Send>(
    jobs: Vec<Job>,
    work: impl Fn(Job, &mut dyn FnMut(Item, usize)) + Sync,
    mut take: impl FnMut(Item) + Send,
) {
    let threads = match jobs.len() {
        0 | 1 => 1,
        count => thread::available_parallelism().map_or(1, usize::from).min(count),
    };
    let queue = Queue { turn: 0, finished: BTreeMap::new(), held: 0, waiting: 0, take: &mut take };
    let (queue, turn_advanced, jobs) =
        (Mutex::new(queue), Condvar::new(), Mutex::new(jobs.into_iter().enumerate()));
    // Jobs start in order, so the one whose turn it is has always started, and it never waits.
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || {
        while let Some((index, job)) = next() {
            let mut sender = Sender {
                queue: &queue,
                turn_advanced: &turn_advanced,
                index,
                batch: Batch::default(),
                uncounted: 0,
            };
            work(job, &mut |item, bytes| sender.send(item, bytes));
        }
    };
    thread::scope(|scope| {
        // If the system gives no more threads, this one does all the work.
        (1..threads).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, worker));
        worker();
    });
}

struct Batch<Item> {
    items: Vec<Item>,
    bytes: usize,
}

impl<Item> Default for Batch<Item> {
    fn default() -> Self {
        Self { items: Vec::new(), bytes: 0 }
    }
}

struct Queue<'a, Item> {
    /// The earliest job that has not finished.
    turn: usize,
    /// The output of later jobs that have finished, by job.
    finished: BTreeMap<usize, Batch<Item>>,
    /// The bytes of output that are buffered, in all jobs.
    held: usize,
    /// How many jobs are blocked until there is room, or it is their turn.
    waiting: usize,
    take: &'a mut (dyn FnMut(Item) + Send),
}

impl<Item> Queue<'_, Item> {
    fn give_out(&mut self, batch: Batch<Item>) {
        self.held -= batch.bytes;
        batch.items.into_iter().for_each(&mut self.take);
    }
}

struct Sender<'a, 'b, Item> {
    queue: &'a Mutex<Queue<'b, Item>>,
    turn_advanced: &'a Condvar,
    index: usize,
    batch: Batch<Item>,
    /// The bytes of the batch that the queue does not know of yet.
    uncounted: usize,
}

impl<Item> Sender<'_, '_, Item> {
    fn send(&mut self, item: Item, bytes: usize) {
        self.batch.items.push(item);
        self.uncounted += bytes + size_of::<Item>();
        if self.uncounted >= BATCH {
            self.hand_over(false);
        }
    }

    /// Counts the batch against the limit, waits if that is passed, and gives the batch out if it is this job's turn.
    fn hand_over(&mut self, is_finished: bool) {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        queue.held += self.uncounted;
        self.batch.bytes += std::mem::take(&mut self.uncounted);
        while queue.turn != self.index && queue.held > MOST_HELD {
            queue.waiting += 1;
            queue = self.turn_advanced.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.waiting -= 1;
        }
        if !is_finished {
            if queue.turn == self.index {
                queue.give_out(std::mem::take(&mut self.batch));
            }
            return;
        }
        let queue = &mut *queue;
        queue.finished.insert(self.index, std::mem::take(&mut self.batch));
        while let Some(batch) = queue.finished.remove(&queue.turn) {
            queue.turn += 1;
            queue.give_out(batch);
        }
        if queue.waiting > 0 {
            self.turn_advanced.notify_all();
        }
    }
}

/// A job that panics finishes too, or the others would wait for ever.
impl<Item> Drop for Sender<'_, '_, Item> {
    fn drop(&mut self) {
        self.hand_over(true);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn items_keep_their_order_and_few_are_held() {
        let counts: Vec<usize> = (0..200).map(|job| job * 37 % 101).collect();
        let (held, mut most, mut taken) = (AtomicUsize::new(0), 0, Vec::new());
        in_order(
            counts.iter().copied().enumerate().collect(),
            |(job, count), send| {
                for item in 0..count {
                    held.fetch_add(1, Ordering::SeqCst);
                    send((job, item), MOST_HELD / 4);
                }
            },
            |item| {
                most = most.max(held.fetch_sub(1, Ordering::SeqCst));
                taken.push(item);
            },
        );
        let all = counts.iter().enumerate().flat_map(|(job, &count)| (0..count).map(move |item| (job, item)));
        assert_eq!(taken, all.collect::<Vec<_>>());
        assert!(most <= 5 + thread::available_parallelism().map_or(1, usize::from), "{most}");
    }
}
