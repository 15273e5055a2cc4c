package suite.other;

import suite.Script;

public class Parent extends Script {
    protected static int shared = 5;
    protected long inherited = 7;

    protected static String protectedStatic(int x) {
        return "static" + x;
    }

    protected String protectedMethod(int x) {
        return "parent" + x;
    }

    public String overridden(int x) {
        return "parent" + x;
    }

    static final class Hidden {
        @Override
        public String toString() {
            return "hidden";
        }
    }

    public static Hidden hidden() {
        return new Hidden();
    }

    public static String show(Hidden hidden, int x) {
        return hidden + ":" + x;
    }

    protected Hidden kept;

    protected static Hidden[] several() {
        return new Hidden[] {new Hidden()};
    }

    protected Hidden same(Hidden hidden) {
        return hidden;
    }
}
