import static dev.roost.executor.Async.*;

import dev.roost.executor.*;
import dev.roost.scope.*;
import java.util.*;
import java.util.function.*;
import java.util.concurrent.locks.*;

class Locks extends Service {
    Lock lock, other;
    ReadWriteLock shared;

    void wrong() {
        kept.fork(() -> {
            lock.lock();
            try {
                other.lock();
                other.unlock();
                load().await(); // warning: lock
            } finally {
                this.lock.unlock();
            }
        });
        kept.fork(() -> {
            if (shared.readLock().tryLock()) {
                load().await(); // warning: lock
                shared.readLock().unlock();
            }
        });
        kept.fork(() -> {
            if (!lock.tryLock()) return;
            kept.close(); // warning: lock
            lock.unlock();
        });
    }

    void right() throws Exception {
        lock.lock();
        load().await();
        kept.fork(() -> load().await());
        lock.unlock();
        kept.fork(() -> {
            while (flag) {
                while (!lock.tryLock()) yieldNow().await();
                try {
                    kept.fork(() -> load().await());
                } finally {
                    lock.unlock();
                }
                load().await();
                if (lock.tryLock()) lock.unlock();
                else load().await();
                lock.lock();
                lock.unlock();
            }
        });
    }
}
