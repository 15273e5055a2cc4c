package dev.roost.executor.scheduler;

import static dev.roost.stress.Model.check;
import static dev.roost.stress.Model.race;
import static dev.roost.stress.Model.require;

import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SchedulerModelTest {
    private static final long MILLI = 1_000_000;

    @Test
    void theRunQueueGivesEachJobToExactlyOneTaker() {
        check(() -> {
            var queue = new RunQueue();
            Counted[] jobs = {new Counted(), new Counted(), new Counted(), new Counted()};
            queue.addNext(jobs[0]);
            race(
                    () -> {
                        queue.addNext(jobs[1]); // these take no lock
                        queue.addNext(jobs[2]);
                        take(queue.next(null));
                    },
                    () -> {
                        queue.addLast(jobs[3]);
                        for (Ring loot = queue.steal(false, new Ring()); loot.size() > 0; ) {
                            take(loot.removeFirst());
                        }
                    });
            while (queue.size() > 0) {
                take(queue.next(null));
            }
            for (Counted job : jobs) {
                require(job.taken.get() == 1, "each job is taken once");
            }
        });
    }

    @Test
    void theWheelFiresEachTimerOnceUnlessItIsCancelled() {
        check(() -> {
            var wheel = new TimerWheel();
            Alarm kept = new Alarm();
            Alarm cancelled = new Alarm();
            Alarm late = new Alarm();
            wheel.add(cancelled, 70 * MILLI);
            wheel.add(kept, 70 * MILLI);
            race(() -> fireDue(wheel), () -> {
                cancelled.cancel();
                wheel.add(late, 70 * MILLI);
            });
            fireDue(wheel);
            require(kept.fired == 1 && late.fired == 1 && cancelled.fired <= 1, "each timer fires once");
            require(wheel.size() == 0 && wheel.nextDeadline() == TimerWheel.NEVER, "nothing is left");
        });
    }

    @Test
    void aWorkerNeverSleepsOnAJobFromOutside() {
        check(() -> {
            Scheduler scheduler = new HandCrank(1).scheduler;
            Worker worker = scheduler.workers[0];
            var reactor = new Bed();
            worker.parker.attach(reactor);
            race(worker::sleep, () -> scheduler.schedule(new Counted())); // a lost wake-up hangs here
            require(!worker.parker.isAsleep(), "it has risen");
        });
    }

    @Test
    void twoCallsRecruitOneScout() {
        check(() -> {
            Scheduler scheduler = new HandCrank(2).scheduler;
            for (Worker worker : scheduler.workers) {
                worker.parker.announce();
            }
            race(scheduler.scout::call, scheduler.scout::call);
            require(scheduler.workers[0].parker.rise() != scheduler.workers[1].parker.rise(), "one is recruited");
        });
    }

    @Test
    void aWorkerThatFallsAsleepDuringACallCanBeRecruitedByTheNext() {
        check(() -> {
            Scheduler scheduler = new HandCrank(2).scheduler;
            Parker sleeper = scheduler.workers[1].parker;
            race(scheduler.scout::call, () -> {
                sleeper.announce();
                scheduler.scout.offer();
            });
            scheduler.scout.call();
            require(sleeper.rise(), "the sleeper is recruited");
        });
    }

    private static void take(Job job) {
        if (job instanceof Counted counted) {
            counted.taken.incrementAndGet();
        }
    }

    private static void fireDue(TimerWheel wheel) {
        for (Timer due = wheel.takeDue(80 * MILLI); due != null; due = wheel.takeDue(80 * MILLI)) {
            due.fire();
        }
    }

    private static final class Counted implements Job {
        final AtomicInteger taken = new AtomicInteger();

        @Override
        public boolean run(Worker worker) {
            return false;
        }
    }

    private static final class Alarm extends Timer {
        int fired;

        @Override
        protected void fire() {
            fired++;
        }
    }
}
