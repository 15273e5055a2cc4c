class WithoutImports {
    void discards(Service service) {
        service.load(); // error: discarded
    }
}

class SecondClassOfTheFile {
    java.util.function.Consumer<Service> discards = Service::load; // error: discarded
}
