package dev.roost.compiler.weave;

import java.lang.constant.ClassDesc;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Names and plans the machines of one host, as code that makes them is written. */
final class Machines {
    private final Host host;
    private final Hierarchy hierarchy;
    private final boolean inHost;
    private final String prefix;
    private final List<Plan> plans = new ArrayList<>();
    private final Map<Object, Plan> planned = new HashMap<>();
    private final Map<ClassDesc, Plan> factories = new LinkedHashMap<>();

    /**
     * Starts with no machines.
     *
     * @param inHost whether the blocks' code stays in the host
     * @param infix sets the names of these machines apart from any others of the same host
     */
    Machines(Host host, Hierarchy hierarchy, boolean inHost, String infix) {
        this.host = host;
        this.hierarchy = hierarchy;
        this.inHost = inHost;
        prefix = Names.binary(host.type()) + infix;
    }

    ClassDesc machineFor(BlockSite site) {
        return plan(site).machine;
    }

    ClassDesc factoryFor(BlockSite site) {
        Plan plan = plan(site);
        ClassDesc factory = plan.machine.nested("Factory");
        factories.put(factory, plan);
        return factory;
    }

    /** Returns a view of the plans so far. Writing a block's code adds those of the blocks within it. */
    List<Plan> plans() {
        return plans;
    }

    Map<ClassDesc, Plan> factories() {
        return factories;
    }

    // One lambda can have several sites, as compilers copy initialisers and finally blocks.
    private Plan plan(BlockSite site) {
        Optional<Body> lambda = host.lambda(site.implementation());
        return planned.computeIfAbsent(lambda.isPresent() ? lambda.get() : site, _ -> {
            int number = plans.size() + 1;
            String method = site.origin().method().replace("<", "").replace(">", "");
            ClassDesc machine = ClassDesc.of(prefix + method + "$" + number);
            Body body =
                    lambda.orElseGet(() -> MethodReferences.asLambda(site, "lambda$" + method + "$block$" + number));
            plans.add(new Plan(site, machine, body, inHost, host, hierarchy));
            return plans.getLast();
        });
    }
}
