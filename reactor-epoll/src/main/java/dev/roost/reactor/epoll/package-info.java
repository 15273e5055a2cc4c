/** The reactor on Linux's epoll. */
package dev.roost.reactor.epoll;
