/** A picture of the task tree, and the ways to write it out. Nothing here knows how the picture was taken. */
package dev.roost.executor.dump;
