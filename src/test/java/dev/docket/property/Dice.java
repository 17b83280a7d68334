package dev.docket.property;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Random choices. To make a value likelier, list it more than once. */
record Dice(Random random) {
    boolean percent(int chance) {
        return random.nextInt(100) < chance;
    }

    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T among(List<T> values) {
        return values.get(random.nextInt(values.size()));
    }

    int of(int... values) {
        return values[random.nextInt(values.length)];
    }

    <T> List<T> shuffled(List<T> values) {
        List<T> shuffled = new ArrayList<>(values);
        Collections.shuffle(shuffled, random);
        return shuffled;
    }
}
