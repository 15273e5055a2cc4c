package dev.roost.compiler.weave;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Gives a machine's live values their fields. All awaits share the same fields, so a machine has no more of each kind
 * than its fullest await needs.
 *
 * <p>A captured value that is needed after some await is <em>pinned</em>: it stays in its field, and is not stored again,
 * until the block suspends where it is dead. Any other reference is stored on suspending and cleared on resuming.
 */
final class Layout {
    /** One field. It has the exact type of its values, which saves a cast, unless references of several types share it. */
    static final class Field {
        private final String name;
        private ClassDesc type;

        private Field(String name, ClassDesc type) {
            this.name = name;
            this.type = type;
        }

        String name() {
            return name;
        }

        ClassDesc type() {
            return type;
        }
    }

    /**
     * What is kept at one place where the machine can be entered: its start, or an await.
     *
     * @param frame the types there, without the awaited future
     * @param fields the field of each live value, by slot. Stack slots are numbered on from the locals.
     * @param pinned the slots whose fields hold their values already
     * @param released the fields of pinned references that are dead here and that nothing else overwrites
     */
    record Point(Frame frame, SequencedMap<Integer, Field> fields, BitSet pinned, List<Field> released) {
        boolean isPinned(int slot) {
            return slot < frame.locals().size() && pinned.get(slot);
        }

        Value value(int slot) {
            int locals = frame.locals().size();
            return slot < locals ? frame.local(slot) : frame.stack().get(slot - locals);
        }
    }

    private final Predicate<ClassDesc> castable;
    private final List<Field> fields = new ArrayList<>();
    private final BitSet pinned;
    private final Point start;

    /**
     * Lays out the start of a block.
     *
     * @param castable tells whether the block may name a type in a cast, as it must to share that type's field
     */
    Layout(Frame parameters, BitSet live, BitSet pinned, Predicate<ClassDesc> castable) {
        this.castable = castable;
        this.pinned = pinned;
        start = new Point(parameters, new LinkedHashMap<>(), pinned, List.of());
        assign(start, live, new HashSet<>());
    }

    Point start() {
        return start;
    }

    List<Field> fields() {
        return fields;
    }

    /** Lays out an await, at which the {@code live} locals and the whole stack must be kept. */
    Point add(Frame frame, BitSet live) {
        Point point = new Point(frame, new LinkedHashMap<>(), pinned, new ArrayList<>());
        int locals = frame.locals().size();
        BitSet unplaced = live.get(0, locals);
        unplaced.set(locals, locals + frame.stack().size());
        Set<Field> taken = new HashSet<>();
        for (Map.Entry<Integer, Field> capture : start.fields().entrySet()) {
            if (pinned.get(capture.getKey()) && live.get(capture.getKey())) {
                point.fields().put(capture.getKey(), capture.getValue());
                taken.add(capture.getValue());
                unplaced.clear(capture.getKey());
            }
        }
        assign(point, unplaced, taken);
        start.fields().forEach((slot, field) -> {
            if (pinned.get(slot) && !taken.contains(field) && !field.type.isPrimitive()) {
                point.released().add(field);
            }
        });
        return point;
    }

    private void assign(Point point, BitSet slots, Set<Field> taken) {
        for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
            ClassDesc type = point.value(slot).fieldType();
            if (!type.equals(CD_void)) {
                Field field = freeField(type, taken);
                taken.add(field);
                point.fields().put(slot, field);
            }
        }
    }

    private Field freeField(ClassDesc type, Set<Field> taken) {
        for (Field field : fields) {
            if (!taken.contains(field) && field.type.equals(type)) {
                return field;
            }
        }
        for (Field field : fields) {
            if (!taken.contains(field) && isShareable(field.type) && isShareable(type)) {
                field.type = CD_Object;
                return field;
            }
        }
        fields.add(new Field("value" + fields.size(), type));
        return fields.getLast();
    }

    private boolean isShareable(ClassDesc type) {
        return !type.isPrimitive() && castable.test(type);
    }
}
