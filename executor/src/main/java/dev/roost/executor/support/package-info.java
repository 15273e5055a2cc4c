/**
 * What woven code calls. Applications never do. Class files woven by one release run on every later one, so nothing here
 * may be removed or change its meaning.
 */
package dev.roost.executor.support;
