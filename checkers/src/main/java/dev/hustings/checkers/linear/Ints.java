package dev.hustings.checkers.linear;

import java.util.Arrays;

/** A list of ints without boxes. */
final class Ints {
    private int[] items;
    private int size;

    Ints() {
        this(8);
    }

    Ints(int capacity) {
        items = new int[Math.max(1, capacity)];
    }

    int size() {
        return size;
    }

    int get(int index) {
        return items[index];
    }

    void set(int index, int item) {
        items[index] = item;
    }

    void add(int item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
    }

    /** Appends zeros until the list has this size. */
    void growTo(int wanted) {
        while (size < wanted) {
            add(0);
        }
    }

    int removeLast() {
        return items[--size];
    }

    void truncate(int newSize) {
        size = newSize;
    }

    int[] toArray() {
        return Arrays.copyOf(items, size);
    }
}
