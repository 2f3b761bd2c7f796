# Code for a target without streams, exceptions or threads. What one library header includes of
# another is the library's affair: <optional> may well include <exception>.
version: 1
layers:
  freestanding: [src/**, include/**, "!**/{test,tests}/**"]
  library-headers: <**>
  streams: "<{iostream,istream,ostream,fstream,sstream,spanstream,syncstream,iomanip,ios,streambuf,print}>"
  exceptions: "<{exception,stdexcept,system_error}>"
  threads: "<{thread,mutex,shared_mutex,condition_variable,future,semaphore,latch,barrier,stop_token,threads.h,pthread.h}>"
rules:
  - name: no-streams
    forbid: {from: freestanding, to: streams, unless-through: library-headers}
    reason: the target has no streams
  - name: no-exceptions
    forbid: {from: freestanding, to: exceptions, unless-through: library-headers}
    reason: the target is built without exceptions
  - name: no-threads
    forbid: {from: freestanding, to: threads, unless-through: library-headers}
    reason: the target has no threads
