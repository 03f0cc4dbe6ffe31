package dev.assay.internal.statistics;

/** Student's t distribution. */
final class StudentT {
    /** Beyond this the quantiles hardly change, and the few that do err on the wide side. */
    private static final int MAX_DEGREES = 1_000;

    private StudentT() {}

    /** The t for which {@code -t..t} holds this share of the distribution. */
    static double critical(double confidence, int degrees) {
        double low = 0;
        double high = Math.PI / 2;
        for (int step = 0; step < 52; step++) {
            double middle = (low + high) / 2;
            if (massWithin(middle, Math.min(degrees, MAX_DEGREES)) < confidence) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.sqrt(Math.min(degrees, MAX_DEGREES)) * Math.tan(high);
    }

    /** With {@code t = sqrt(degrees) * tan(angle)}, the mass is a finite series in the cosine. */
    private static double massWithin(double angle, int degrees) {
        boolean odd = degrees % 2 == 1;
        double cosine = Math.cos(angle);
        double term = odd ? cosine : 1;
        double sum = 0;
        for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
            sum += term;
            term *= cosine * cosine * (power + 1) / (power + 2);
        }
        return odd ? (angle + Math.sin(angle) * sum) * 2 / Math.PI : Math.sin(angle) * sum;
    }
}
