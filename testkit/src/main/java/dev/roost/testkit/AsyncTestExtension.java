package dev.roost.testkit;

/** Implements {@link AsyncTest}. */
final class AsyncTestExtension extends BedExtension {
    @Override
    TestBed newBed() {
        return TestBed.onVirtualTime();
    }
}
