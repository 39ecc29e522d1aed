import multiprocessing as mp


def run_workers(f):
    p = mp.get_context("fork").Process(target=f)
    p.start()
    p.join()
    print("exit", p.exitcode)
