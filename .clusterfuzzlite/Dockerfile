# The MIPS description includes LLVM's Target.td, and the targets need nothing else of LLVM.
FROM debian:12 AS llvm
RUN apt-get update && apt-get download llvm-22-dev && dpkg-deb -x llvm-22-dev_*.deb /llvm

FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends ninja-build pkgconf zip \
    libcapstone-dev libdw-dev libelf-dev libjansson-dev libpcre2-dev libxxhash-dev libyaml-dev
COPY --from=llvm /llvm/usr/include/llvm-22 /usr/include/llvm-22
COPY . $SRC/difftest
WORKDIR $SRC/difftest
COPY .clusterfuzzlite/build.sh $SRC/
