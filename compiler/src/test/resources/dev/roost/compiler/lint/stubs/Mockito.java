package org.mockito;

public interface Mockito {
    static <T> T verify(T mock) { return mock; }
    static Mockito doReturn(Object value) { return null; }
    <T> T when(T mock);
}
