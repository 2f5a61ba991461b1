// The commands, in the order of `kinarc --help`. Each line names a function that returns one.

// Streams

// Clips

// Live

// Files

// Papers
