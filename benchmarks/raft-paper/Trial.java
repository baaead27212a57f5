/**
 * One death of a leader.
 *
 * @param millis from the crash to the next leader's log line; infinite if none came within the limit
 * @param terms how many terms that took
 * @param starved whether the harness saw the machine too busy meanwhile, so that the trial does not count
 */
record Trial(double millis, long terms, boolean starved) {
    static final int LIMIT_MILLIS = 10_000;

    static Trial parse(String line) {
        String[] fields = line.split(",");
        return new Trial(Double.parseDouble(fields[0]), Long.parseLong(fields[1]), Boolean.parseBoolean(fields[2]));
    }

    String line() {
        return millis + "," + terms + "," + starved + "\n";
    }
}
