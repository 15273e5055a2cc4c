package dev.roost.testkit;

/** Implements {@link OnVirtualTime}, and so {@link AsyncTest}. */
final class AsyncTestExtension extends BedExtension {
    @Override
    TestBed newBed() {
        return TestBed.onVirtualTime();
    }
}
