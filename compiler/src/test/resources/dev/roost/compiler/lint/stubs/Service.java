import dev.roost.executor.*;
import dev.roost.scope.*;

class Service {
    Future<String> field;
    Scope kept;
    boolean flag;

    Future<String> load() { return Async.ready("loaded"); }
}
