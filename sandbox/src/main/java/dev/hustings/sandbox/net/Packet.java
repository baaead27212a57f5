package dev.hustings.sandbox.net;

/** A frame on its way between two hosts. Its ports are 0 unless it is TCP or UDP. */
@SuppressWarnings("ArrayRecordComponent") // nothing changes or compares the frame
record Packet(int from, int to, int fromPort, int toPort, byte[] frame) {}
