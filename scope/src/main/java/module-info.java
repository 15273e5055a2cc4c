/** Scopes, tasks and task-locals. */
@org.jspecify.annotations.NullMarked
module dev.roost.scope {
    requires transitive dev.roost.executor;

    exports dev.roost.scope;
}
