//! Tokio multi-thread + JoinSet. docs/performance.md describes the workloads.
use std::future::{pending, Future};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::{mpsc, Mutex};
use tokio::task::{yield_now, JoinSet};
use tokio::time::{sleep, timeout};

/// Opens a scope, forks n children, joins them and sums their results.
async fn fan<F: Future<Output = u64> + Send + 'static>(n: u64, child: impl Fn(u64) -> F) -> u64 {
    join((0..n).map(child).collect()).await
}

async fn join(mut set: JoinSet<u64>) -> u64 {
    let mut sum = 0;
    while let Some(r) = set.join_next().await { sum += r.unwrap() }
    sum
}

macro_rules! repeat {
    ($n:expr, $i:pat => $body:expr) => {{ let mut sum = 0u64; for $i in 0..$n { sum += $body } sum }};
}

fn skynet(base: u64, size: u64) -> impl Future<Output = u64> + Send {
    async move {
        if size == 1 { return base }
        let set = (0..10).map(|i| skynet(base + i * (size / 10), size / 10)).collect();
        join(set).await
    }
}

async fn pingpong() -> u64 {
    let ((a_tx, mut a_rx), (b_tx, mut b_rx)) = (mpsc::channel(1), mpsc::channel(1));
    let mut set = JoinSet::new();
    set.spawn(async move { repeat!(100_000u64, i => { a_tx.send(i).await.unwrap(); let v: u64 = b_rx.recv().await.unwrap(); v }) });
    set.spawn(async move { repeat!(100_000, _ => { b_tx.send(a_rx.recv().await.unwrap()).await.unwrap(); 0 }) });
    join(set).await
}

async fn channel() -> u64 {
    let (tx, rx) = async_channel::bounded::<u64>(128);
    fan(8, move |k| {
        let (tx, rx) = (tx.clone(), rx.clone());
        async move {
            if k < 4 { repeat!(250_000, i => { tx.send(i).await.unwrap(); 0 }) } else { repeat!(250_000, _ => rx.recv().await.unwrap()) }
        }
    }).await
}

async fn mutex(each: u64, held: bool) -> u64 {
    let lock = Arc::new(Mutex::new(0));
    fan(100, |_| {
        let lock = lock.clone();
        async move { repeat!(each, _ => { let mut count = lock.lock().await; *count += 1; if held { yield_now().await } 0 }) }
    }).await;
    let count = *lock.lock().await;
    count
}

static STARTED: AtomicU64 = AtomicU64::new(0);
static ENDED: AtomicU64 = AtomicU64::new(0);
struct Alive;
impl Alive { fn new() -> Alive { STARTED.fetch_add(1, SeqCst); Alive } }
impl Drop for Alive { fn drop(&mut self) { ENDED.fetch_add(1, SeqCst); } }

/// Parks n children, then cancels them: (ns per child, RSS bytes per child).
async fn parked<F: Future<Output = ()> + Send + 'static>(n: u64, park: fn() -> F) -> (f64, f64) {
    STARTED.store(0, SeqCst);
    ENDED.store(0, SeqCst);
    let before = rss();
    let mut set: JoinSet<()> = (0..n).map(|_| async move { let _alive = Alive::new(); park().await }).collect();
    loop { sleep(Duration::from_millis(20)).await; if STARTED.load(SeqCst) == n { break } }
    let bytes = rss() - before;
    assert_eq!(ENDED.load(SeqCst), 0);
    let t0 = Instant::now();
    set.shutdown().await;
    let ns = t0.elapsed().as_nanos() as f64;
    assert_eq!(ENDED.load(SeqCst), n);
    (ns / n as f64, bytes / n as f64)
}

async fn round(name: &str) -> f64 {
    match name {
        "spawn" => time(200_000, 999_900_000, async { repeat!(20, _ => fan(10_000, |i| async move { i }).await) }).await,
        "request" => time(64_000, 192_000, fan(64, |_| async { repeat!(1_000, _ => fan(3, |i| async move { i }).await) })).await,
        "skynet" => time(1_111_111, 499_999_500_000, skynet(0, 1_000_000)).await,
        "yield" => time(1_000_000, 1_000_000, fan(100, |_| async { repeat!(10_000, _ => { yield_now().await; 1 }) })).await,
        "pingpong" => time(100_000, 4_999_950_000, pingpong()).await,
        "channel" => time(1_000_000, 124_999_500_000, channel()).await,
        "mutex" => time(1_000_000, 1_000_000, mutex(10_000, false)).await,
        "mutex-held" => time(100_000, 100_000, mutex(1_000, true)).await,
        "timeout" => time(100_000, 100_000, fan(100, |_| async {
            repeat!(1_000, _ => { timeout(Duration::from_secs(10), yield_now()).await.unwrap(); 1 })
        })).await,
        "cancel" => parked(100_000, || sleep(Duration::from_secs(3_600))).await.0,
        _ => panic!("{name}"),
    }
}

async fn time(ops: u64, expected: u64, work: impl Future<Output = u64>) -> f64 {
    let t0 = Instant::now();
    assert_eq!(work.await, expected);
    t0.elapsed().as_nanos() as f64 / ops as f64
}

async fn median(name: &str, rounds: usize, millis: u128) -> f64 {
    let (mut all, t0) = (vec![], Instant::now());
    while all.len() < rounds || t0.elapsed().as_millis() < millis { all.push(round(name).await) }
    all.sort_by(f64::total_cmp);
    all[all.len() / 2]
}

fn rss() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<f64>().unwrap() * 1024.0
}

fn main() {
    let name = std::env::args().nth(1).unwrap();
    let rt = tokio::runtime::Builder::new_multi_thread().enable_time().build().unwrap(); // TOKIO_WORKER_THREADS
    rt.block_on(rt.spawn(async move { // drive from a worker
        if name == "memory" { return println!("memory {:.0} B", parked(1_000_000, pending).await.1) }
        median(&name, 2, 300).await;
        let ns = median(&name, 5, 1_000).await;
        println!("{name} {ns:.1} ns")
    })).unwrap()
}
