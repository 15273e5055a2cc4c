package dev.roost.benchmarks.tasks

import java.util.concurrent.CountDownLatch
import java.util.concurrent.atomic.AtomicInteger
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.selects.select
import kotlinx.coroutines.slf4j.MDCContext
import kotlinx.coroutines.sync.*
import org.slf4j.MDC

/** Kotlin coroutines on Dispatchers.Default. */
class KotlinPeer : Peer {
    override fun prepare(workload: Workload): Peer.Round? = when (workload) {
        Workload.SPAWN -> task { fans(20, 10_000) }
        Workload.REQUEST -> task { fan(64) { fans(1_000, 3) } }
        Workload.SKYNET -> task { skynet(0, 1_000_000) }
        Workload.YIELD -> task { fan(100) { loop(10_000) { yield(); 1 } } }
        Workload.PINGPONG -> task { pingpong() }
        Workload.CHANNEL -> task { channel() }
        Workload.MUTEX -> task { mutex(10_000, false) }
        Workload.MUTEX_HELD -> task { mutex(1_000, true) }
        Workload.TIMEOUT -> task { fan(100) { loop(1_000) { withTimeout(10_000) { yield(); 1 } } } }
        Workload.CANCEL -> parked(workload.operations(), true)
        Workload.MEMORY -> parked(workload.operations(), false)
        Workload.THREAD_SCOPE -> Peer.Round { threadScopes(2_000) }
        Workload.VIRTUAL_SCOPE -> Peer.Round { JdkPeer.fan(64) { threadScopes(200) } }
        Workload.BLOCKING -> task { fan(64) { loop(200) { withContext(Dispatchers.IO) { 1L } } } }
        Workload.SELECT -> task { selects() }
        Workload.STREAM -> task {
            flow { for (i in 0..<1_000_000) emit(i) }.map { it * 2L }.filter { it % 4 == 0L }.fold(0L) { sum, x -> sum + x }
        }
        Workload.GENERATOR -> Peer.Round { sequence { for (i in 0..<1_000_000) yield(i) }.sumOf { it.toLong() } }
        Workload.MDC -> task { fan(64) { traced() } }
        Workload.CHAIN -> task { fan(100) { loop(1_000) { chain(20) } } }
        Workload.COMPUTE -> task { fan(200) { Peer.compute(100_000) } }
        Workload.LATENESS -> task { lateness() }
        Workload.CANCEL_1M, Workload.SPAWN_100K, Workload.SPAWN_1M -> null
    }
}

private fun task(work: suspend () -> Long) = Peer.Round { runBlocking(Dispatchers.Default) { work() } }

/** Opens a scope, forks n children, joins them and sums their results. */
private suspend inline fun fan(n: Int, crossinline child: suspend (Int) -> Long): Long = coroutineScope {
    List(n) { i -> async { child(i) } }.sumOf { it.await() }
}

private inline fun loop(n: Int, body: (Int) -> Long): Long {
    var sum = 0L
    for (i in 0..<n) sum += body(i)
    return sum
}

private suspend fun fans(times: Int, width: Int) = loop(times) { fan(width) { it.toLong() } }

private fun threadScopes(times: Int) = loop(times) { runBlocking(Dispatchers.Default) { fan(3) { it.toLong() } } }

private suspend fun skynet(base: Long, size: Int): Long =
    if (size == 1) base else fan(10) { skynet(base + it.toLong() * (size / 10), size / 10) }

private suspend fun chain(depth: Int): Long = if (depth > 0) chain(depth - 1) + 1 else { yield(); 1 }

private suspend fun pingpong(): Long {
    val there = Channel<Int>(1)
    val back = Channel<Int>(1)
    return fan(2) { side ->
        if (side == 0) loop(100_000) { there.send(it); back.receive().toLong() }
        else loop(100_000) { back.send(there.receive()); 0 }
    }
}

private suspend fun channel(): Long {
    val channel = Channel<Int>(128)
    return fan(8) { k -> if (k < 4) loop(250_000) { channel.send(it); 0 } else loop(250_000) { channel.receive().toLong() } }
}

private suspend fun selects(): Long {
    val channels = List(2) { Channel<Int>(128) }
    return fan(3) { k ->
        if (k < 2) loop(100_000) { channels[k].send(it); 0 }
        else loop(200_000) { select { channels[0].onReceive { it.toLong() }; channels[1].onReceive { it.toLong() } } }
    }
}

private suspend fun mutex(each: Int, held: Boolean): Long {
    val lock = Mutex()
    var count = 0L
    fan(100) { loop(each) { lock.withLock { count++; if (held) yield() }; 0 } }
    return count
}

private suspend fun traced(): Long = withContext(MDCContext(mapOf("trace" to "4"))) {
    loop(1_000) { fan(3) { MDC.get("trace").length.toLong() } }
}

private suspend fun lateness(): Long = coroutineScope {
    val lateness = Lateness()
    repeat(16) { launch { while (lateness.work()) yield() } }
    do delay(Lateness.SLEEP_MILLIS.toLong()) while (lateness.woke())
    lateness.percentile99()
}

/** Parks n children. The round cancels them, and counts those that ended. */
private fun parked(n: Int, asleep: Boolean): Peer.Round {
    val started = CountDownLatch(n)
    val ended = AtomicInteger()
    val stop = CompletableDeferred<Unit>()
    return JdkPeer.inBackground(started, { stop.complete(Unit) }, task {
        coroutineScope {
            val parent = launch {
                repeat(n) {
                    launch {
                        started.countDown()
                        try { if (asleep) delay(3_600_000) else awaitCancellation() } finally { ended.incrementAndGet() }
                    }
                }
            }
            stop.await()
            parent.cancelAndJoin()
        }
        ended.get().toLong()
    })
}
