package dev.assay.soak.internal.heap;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RouteTest {
    private final Route root = Route.origin().then(new Step("root", true));

    private Route through(String fields) {
        Route route = root;
        for (String field : fields.split(" ")) {
            route = route.then(new Step(field, false));
        }
        return route;
    }

    @Test
    void aLoopInAStructureCountsOnce() {
        assertThat(through("head link node link node link node")).isSameAs(through("head link node"));
    }

    @Test
    void aMapThatLeadsToAnotherMapKeepsTheOwnerOfTheSecond() {
        assertThat(through("beans table value watchers table value").toString().lines())
                .containsExactly("root", "beans", "table", "value", "watchers", "table", "value");
    }
}
