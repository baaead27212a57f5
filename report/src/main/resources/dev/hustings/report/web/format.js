// Numbers and names in words. Times are in nanoseconds.

export const number = d3.format(",");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

export const words = (name) => name.replaceAll("-", " ");

export function duration(nanos) {
  const units = [
    [86400e9, "d", 2],
    [3600e9, "h", 1],
    [60e9, "min", 2],
    [1e9, "s", 1],
    [1e6, "ms", 1],
  ];
  const [size, unit] = units.find(([size, , least]) => nanos >= size * least) ?? [1e3, "µs"];
  return `${Number((nanos / size).toPrecision(3))} ${unit}`;
}

export const clipped = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);
