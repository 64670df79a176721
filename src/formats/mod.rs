//! Game records and drawings: SGF, Piskvork, move lists and SVG.
