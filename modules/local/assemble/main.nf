process ASSEMBLE {
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-base:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    stdin
    path fitted, stageAs: 'fitted/*'
    val code

    output:
    path 'results/*', emit: model_set

    script:
    """
    assemble_models.py --cpus ${task.cpus} --fitted fitted --outdir results
    """

    stub:
    """
    mkdir results
    touch results/training_report.html
    """
}
