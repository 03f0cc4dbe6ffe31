package notes;

/** Mistakes to switch on, as in {@code mvn test -Ddefects=TRIM,CACHE}. Each is for one of the checks. */
enum Defect {
    /** Text loses its outer spaces on the way to the database. */
    TRIM,
    /** A deleted note stays in a cache. */
    CACHE,
    /** Reads take turns at a lock, which one client alone would hardly notice. */
    SLOW,
    /** Deleting a note that is not there ends in a 500. */
    CRASH;

    boolean isOn() {
        return System.getProperty("defects", "").contains(name());
    }
}
