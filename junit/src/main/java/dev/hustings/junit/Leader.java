package dev.hustings.junit;

/**
 * A node that has said that it leads.
 *
 * @param term 0 if the system shows no terms
 */
public record Leader(String node, long term) {}
