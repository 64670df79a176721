//! Loops that are written out, so that every index and shift in them is a constant.
//!
//! A release is built for size, where the compiler unrolls no loop. That would make the solver up to ten times slower.

/// Runs a block for each index below a constant of at most 13, such as the number of words in a set.
macro_rules! for_each_index {
    ($index:ident < $count:expr, $body:block) => {
        for_each_index!($index < $count, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12)
    };
    ($index:ident < $count:expr, $body:block, $($number:literal)*) => {
        const { assert!($count <= [$($number),*].len()) };
        $(
            if const { $number < $count } {
                let $index: usize = $number;
                $body
            }
        )*
    };
}

/// Runs a block for each row of a board of this height.
macro_rules! for_each_row {
    ($row:ident < $height:expr, $body:block) => {
        for_each_row!($row < $height, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24)
    };
    ($row:ident < $height:expr, $body:block, $($number:literal)*) => {
        'rows: {
            $(
                let $row: usize = $number;
                if $row >= $height {
                    break 'rows;
                }
                $body
            )*
        }
    };
}

pub(crate) use for_each_index;
pub(super) use for_each_row;
