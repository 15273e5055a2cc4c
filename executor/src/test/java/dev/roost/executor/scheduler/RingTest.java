package dev.roost.executor.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RingTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void agreesWithAListAsItWrapsGrowsAndShrinks(long seed) {
        var random = new Random(seed);
        List<Ring> rings = List.of(new Ring(), new Ring());
        List<List<Job>> models = List.of(new ArrayList<>(), new ArrayList<>());
        for (int step = 0; step < 20_000; step++) {
            int side = random.nextInt(2);
            Ring ring = rings.get(side);
            List<Job> model = models.get(side);
            boolean growing = step / 500 % 2 == 0;
            if (model.isEmpty() || random.nextInt(4) < (growing ? 3 : 1)) {
                ring.trim();
                add(ring, model, new Numbered(step), random);
            } else if (random.nextInt(10) > 0) {
                remove(ring, model, random);
            } else if (random.nextBoolean()) {
                List<Job> moved = model.subList(0, random.nextInt(model.size() + 1));
                ring.moveFirst(moved.size(), rings.get(1 - side));
                models.get(1 - side).addAll(moved);
                moved.clear();
            } else {
                List<Job> moved = model.subList(random.nextInt(model.size() + 1), model.size());
                ring.moveLast(moved.size(), rings.get(1 - side));
                models.get(1 - side).addAll(0, moved);
                moved.clear();
            }
            assertThat(ring.size()).isEqualTo(model.size());
            assertThat(ring.peekFirst()).isSameAs(model.isEmpty() ? null : model.getFirst());
        }
        assertThat(rings.stream().map(Numbered::drain).toList()).isEqualTo(models);
    }

    private static void add(Ring ring, List<Job> model, Job job, Random random) {
        int way = random.nextInt(4);
        if (way == 0) {
            ring.addFirst(job);
            model.addFirst(job);
            return;
        }
        if (way == 1 || !ring.tryAppend(job)) {
            ring.addLast(job);
        }
        model.addLast(job);
    }

    private static void remove(Ring ring, List<Job> model, Random random) {
        switch (random.nextInt(3)) {
            case 0 -> assertThat(ring.removeFirst()).isSameAs(model.removeFirst());
            case 1 -> assertThat(ring.removeLast()).isSameAs(model.removeLast());
            default -> {
                int index = random.nextInt(model.size());
                assertThat(ring.remove(index)).isSameAs(model.remove(index));
            }
        }
    }
}
