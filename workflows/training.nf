workflow TRAINING {
    take:
    parameters
    code

    main:
    error("${parameters} ${code}")
}
