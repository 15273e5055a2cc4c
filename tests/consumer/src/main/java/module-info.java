module app {
    requires dev.roost;
}
