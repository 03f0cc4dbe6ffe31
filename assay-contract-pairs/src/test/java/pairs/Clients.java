package pairs;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.assay.contract.http.Endpoint;
import generated.library.client.ApiClient;
import generated.library.client.api.DefaultApi;
import java.net.http.HttpClient;

/** Makes the generated clients, sending through the endpoint so that they run in memory too. */
final class Clients {
    private Clients() {}

    static DefaultApi library(Endpoint endpoint) {
        return library(endpoint, ApiClient.createDefaultObjectMapper());
    }

    static DefaultApi library(Endpoint endpoint, ObjectMapper mapper) {
        return new DefaultApi(new ApiClient(null, mapper, endpoint.uri().toString()) {
            @Override
            public HttpClient getHttpClient() {
                return endpoint.httpClient();
            }
        });
    }

    static Object payments(Endpoint endpoint) {
        return new generated.payments.client.api.DefaultApi(
                new generated.payments.client.ApiClient() {
                    @Override
                    public HttpClient getHttpClient() {
                        return endpoint.httpClient();
                    }
                }.setHost(endpoint.uri().getHost()).setPort(endpoint.uri().getPort()));
    }

    static Object sink(Endpoint endpoint) {
        return new generated.sink.client.api.DefaultApi(
                new generated.sink.client.ApiClient() {
                    @Override
                    public HttpClient getHttpClient() {
                        return endpoint.httpClient();
                    }
                }.setHost(endpoint.uri().getHost()).setPort(endpoint.uri().getPort()));
    }
}
