/**
 * The tree of work: tasks, the regions within them, and the groups of child tasks that hang from those.
 *
 * <pre>
 * Root (a task, a thread or a detached region)
 *   Subregion ... (a timeout, a shield, an arm, a scope's body)
 *     Group (a scope)
 *       Fiber (a Root again)
 * </pre>
 *
 * <p>Within one root, a node learns of cancellation by looking at its parents, so a region costs no list and no lock.
 * Between roots it is pushed down, through the groups that each root lists.
 */
package dev.roost.executor.runtime;
