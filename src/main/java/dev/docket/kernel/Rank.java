package dev.docket.kernel;

import java.util.Arrays;

/** Values at numbered steps. The lowest step at which two ranks differ decides, and less is better. */
public final class Rank implements Comparable<Rank> {
    public static final Rank ZERO = new Rank(new int[0], new double[0]);

    private final int[] steps;
    private final double[] values;

    /** Takes over both arrays. Steps ascend, and a step that is left out counts as zero. */
    public Rank(int[] steps, double[] values) {
        this.steps = steps;
        this.values = values;
    }

    @Override
    public int compareTo(Rank other) {
        return compareUpTo(Integer.MAX_VALUE, other);
    }

    /** Compares on the steps up to and including {@code last}. */
    public int compareUpTo(int last, Rank other) {
        int i = 0;
        int j = 0;
        while (i < steps.length || j < other.steps.length) {
            long step = Math.min(stepAt(i), other.stepAt(j));
            if (step > last) {
                break;
            }
            double mine = stepAt(i) == step ? values[i++] : 0;
            double theirs = other.stepAt(j) == step ? other.values[j++] : 0;
            if (mine != theirs) {
                return mine < theirs ? -1 : 1;
            }
        }
        return 0;
    }

    public double at(int step) {
        int position = Arrays.binarySearch(steps, step);
        return position < 0 ? 0 : values[position];
    }

    /** Step by step, to six decimals so that 0.1 and 0.2 weigh exactly what 0.3 does. */
    public Rank plus(Rank other) {
        int[] allSteps = new int[steps.length + other.steps.length];
        double[] sums = new double[allSteps.length];
        int i = 0;
        int j = 0;
        int count = 0;
        while (i < steps.length || j < other.steps.length) {
            long step = Math.min(stepAt(i), other.stepAt(j));
            double sum = (stepAt(i) == step ? values[i++] : 0) + (other.stepAt(j) == step ? other.values[j++] : 0);
            allSteps[count] = (int) step;
            sums[count++] = Math.rint(sum * 1e6) / 1e6;
        }
        return new Rank(Arrays.copyOf(allSteps, count), sums);
    }

    private long stepAt(int position) {
        return position < steps.length ? steps[position] : Long.MAX_VALUE;
    }
}
