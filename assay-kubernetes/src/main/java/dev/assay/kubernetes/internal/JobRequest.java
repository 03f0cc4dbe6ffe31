package dev.assay.kubernetes.internal;

import java.time.Duration;
import java.util.List;

/**
 * The Job that a user asked for.
 *
 * @param command what every pod runs, word for word
 * @param cpu in cores, for each pod
 * @param memory in bytes, for each pod
 * @param secrets the Secrets whose keys become variables in the pods
 */
public record JobRequest(
        String name,
        String image,
        int shards,
        List<String> command,
        double cpu,
        long memory,
        Duration deadline,
        List<String> secrets,
        List<String> pullSecrets) {}
