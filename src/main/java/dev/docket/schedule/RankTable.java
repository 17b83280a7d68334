package dev.docket.schedule;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import java.util.Arrays;

/** The ranks of a lane's nodes against each other, in one array: a row for each node and a column for each step. */
final class RankTable {
    private final int rows;
    private int[] steps = new int[0];
    private double[] values = new double[0];

    RankTable(int rows) {
        this.rows = rows;
    }

    void set(int row, Choice choice) {
        choice.ranking().terms().forEach(term -> addColumn(term.step()));
        for (int column = 0; column < steps.length; column++) {
            values[row * steps.length + column] = choice.rank().at(steps[column]);
        }
    }

    /** For a ranking that holds for the node's model, and that an earlier choice has brought. */
    void set(int row, Ranking ranking, NodeState node, Situation asking) {
        for (int column = 0; column < steps.length; column++) {
            values[row * steps.length + column] = ranking.at(steps[column], node, asking);
        }
    }

    /** Of equals, the earlier row. */
    boolean isBetter(int row, int other) {
        int width = steps.length;
        for (int column = 0; column < width; column++) {
            double mine = values[row * width + column];
            double theirs = values[other * width + column];
            if (mine != theirs) {
                return mine < theirs;
            }
        }
        return row < other;
    }

    private void addColumn(int step) {
        int column = -Arrays.binarySearch(steps, step) - 1;
        if (column < 0 || step == Ranking.WITHIN_NODE) {
            return;
        }
        int width = steps.length;
        double[] wider = new double[rows * (width + 1)];
        for (int row = 0; width > 0 && row < rows; row++) {
            System.arraycopy(values, row * width, wider, row * (width + 1), column);
            System.arraycopy(values, row * width + column, wider, row * (width + 1) + column + 1, width - column);
        }
        values = wider;
        steps = Arrays.copyOf(steps, width + 1);
        steps[width] = step;
        Arrays.sort(steps);
    }
}
