arch: Stereo
