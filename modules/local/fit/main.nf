process FIT {
    tag "${meta.id}"
    label 'process_high'
    container "${task.ext.registry}/rnasift-train:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    tuple val(meta), path(files, stageAs: 'file_?'), path(shards, stageAs: 'shards/*'), path(features, stageAs: 'features/*')
    stdin
    val code

    output:
    tuple val(meta), path("${meta.id}"), emit: models

    script:
    """
    fit_models.py --cpus ${task.cpus} --family ${meta.id} --shards shards --features features --outdir ${meta.id}
    """

    stub:
    """
    mkdir ${meta.id}
    touch ${meta.id}/${meta.id}.features.npz
    """
}
