pub(crate) mod describe;
